  10 REM The Rings of Saturn ©
  20 LET sc=1: BORDER 0: PAPER 0: INK 6: GO SUB 600
  30 CLS : PRINT "Saturn ©";
  40 INPUT "Tilt (0\o to 90\o)> ";z
  50 IF z>43 THEN LET sc=.66
  60 INPUT "N or S Tilt (n/s) > ";a$
  70 LET ob=1.1*z/100
  80 LET oe=.89+(.11*ob)
  90 IF a$="s" THEN LET z=-z
 100 PRINT TAB 20;"Tilt=";z;"\o"
 110 LET e=1/SIN ((.1+z)/180*PI)
 115 LET p=COS ((.1+z)/180*PI): IF a$="s" THEN LET p=-p
 120 LET x=255/2: LET y=88
 130 LET r=54*sc: LET h=126*sc
 140 GO SUB 360
 150 REM  draw ring system
 160 FOR f=0 TO 1.58 STEP .01
 170 LET c=INT (SIN f*h)
 180 LET d=INT (COS f*h/e)
 190 PLOT x+c,y+d
 200 DRAW -c/3,-d/3
 210 PLOT x-c,y+d
 220 DRAW c/3,-d/3
 230 PLOT OVER 1;x-c,y-d
 240 DRAW c/3,d/3
 250 DRAW OVER 1;0,1
 260 PLOT OVER 1;x+c,y-d
 270 DRAW -c/3,d/3
 280 DRAW OVER 1;0,1
 290 NEXT f: GO SUB 460
 300 REM menu/COPY/CONT/SCREEN$
 310 PRINT #0;"Press x to COPY, c to CONTinue"
 320 PRINT #1;TAB 6;"s to SAVE ""sat ";STR$ z;"""": PAUSE 0
 330 IF INKEY$="x" THEN COPY : INPUT "": GO TO 310
 340 IF INKEY$="s" THEN INPUT "": SAVE "sat "+STR$ z SCREEN$ : INPUT "": GO TO 310
 350 RUN
 360 REM  draw oblate globe
 370 FOR f=0 TO 1.42 STEP .019
 380 LET a=INT (SIN f*r)
 390 LET b=INT (COS f*r*oe)
 400 PLOT x+a,y+b: DRAW 0,-b*2
 410 PLOT x-a,y+b: DRAW 0,-b*2
 420 NEXT f
 430 REM  draw equator
 440 FOR f=PI*.5 TO PI*1.5 STEP .1: PLOT OVER 1;x+SIN f*r,y+COS f*r/e: NEXT f: RETURN
 450 REM  draw Cassini Division
 460 LET cd=2.1
 470 FOR f=0 TO PI*2 STEP .03: PLOT OVER 1;x+SIN f*r*cd,y+COS f*r*cd/e: DRAW OVER 1;2,0: NEXT f
 480 REM  delete CD behind globe
 485 IF ABS z>26 THEN GO TO 570
 490 FOR f=0 TO 1.42 STEP .01
 500 LET a=INT (SIN f*r)
 510 LET b=INT (COS f*r*oe)
 520 IF a$="s" THEN LET b=-b
 530 PLOT x+a,y: DRAW 0,b
 540 PLOT x-a,y: DRAW 0,b
 550 NEXT f
 560 REM  plot visible pole
 570 PLOT OVER 1;x,y+r*p*oe
 580 RETURN
 600 REM  create degree sign
 601 POKE USR "o",BIN 00111000
 602 POKE USR "o"+1,BIN 01101100
 603 POKE USR "o"+2,BIN 01101100
 604 POKE USR "o"+3,BIN 00111000
 605 POKE USR "o"+4,0
 606 POKE USR "o"+5,0
 607 POKE USR "o"+6,0
 608 POKE USR "o"+7,0
 609 RETURN
9000 REM  save routine
9010 SAVE "Saturn" LINE 1
