   5 PRINT "solid ellipse ©"
  10 REM  by Maurice Gavin
  20 INPUT "Tilt ";z: PRINT "Tilt=";z;CHR$ 130
  30 LET e=SIN ((.1+z)/180*PI)
  40 LET x=255/2: LET y=175/2
 100 FOR f=0 TO PI/2 STEP .012
 110 LET a=INT (SIN f*y)
 120 LET b=INT (COS f*y*e)
 130 PLOT x-a,y+b: DRAW 0,-b*2
 140 PLOT x+a,y+b: DRAW 0,-b*2
 150 NEXT f
 200 OVER 1: PLOT 0,y: DRAW 255,0: PLOT x,0: DRAW 0,175: OVER 0
