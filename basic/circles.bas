  10 REM Circles as Elite draws them, after Ian Bell and David Braben
  20 DEF FN s(c)=s(c+1-32*INT (c/32))/256*(1-(2 AND c-64*INT (c/64)>31))
  30 GO TO 1000
 100 REM A circle of radius k round cx,cy, with a corner every d steps. y runs down
 105 REM The table gives the sizes, from s(i) and s(o) on; the quadrant gives the signs v and w
 110 LET z=k/256: LET a=cx: LET b=cy+INT (z*s(17)): LET was=b<176: IF was THEN PLOT a,175-b
 115 LET i=1: LET o=17: LET v=1: LET w=1: GO SUB 140
 120 LET i=17: LET o=1: LET w=-1: GO SUB 140
 125 LET i=1: LET o=17: LET v=-1: GO SUB 140
 130 LET i=17: LET o=1: LET w=1: GO SUB 140
 135 LET pick=PEEK 23560-CODE "0": LET picked=pick>0 AND pick<5: RETURN
 140 FOR c=d TO 16 STEP d: LET x=cx+v*INT (z*s(i+c)): LET y=cy+w*INT (z*s(o+c))
 150 LET seen=x>=0 AND x<256 AND y>=0 AND y<176
 160 IF seen AND was THEN DRAW x-a,b-y: LET a=x: LET b=y: NEXT c: RETURN
 170 IF (a>=0 OR x>=0) AND (a<256 OR x<256) AND (b>=0 OR y>=0) AND (b<176 OR y<176) THEN GO SUB 200
 180 LET a=x: LET b=y: LET was=seen: NEXT c: RETURN
 200 REM The part of the line from a,b to x,y that is on the screen: from t to u of the way
 210 LET t=0: LET u=1
 220 LET p=a-x: LET q=a: GO SUB 270: LET p=-p: LET q=255-a: GO SUB 270
 230 LET p=b-y: LET q=b: GO SUB 270: LET p=-p: LET q=175-b: GO SUB 270
 240 IF t>u THEN RETURN
 250 LET p=INT (a+t*(x-a)+.5): LET q=INT (b+t*(y-b)+.5): PLOT p,175-q
 260 DRAW INT (a+u*(x-a)+.5)-p,q-INT (b+u*(y-b)+.5): RETURN
 270 IF p<0 THEN IF q/p>t THEN LET t=q/p
 280 IF p>0 THEN IF q/p<u THEN LET u=q/p
 290 RETURN
 300 REM The near half of the great circle whose axis is e,f,g
 310 LET h=k/256/SQR (e*e+f*f): LET e=e*h: LET f=f*h
 320 FOR c=0 TO 32 STEP 4: LET p=SGN (16-c)*s(ABS (16-c)+1): LET q=g*s(c+1)
 330 LET x=INT (cx+.5-f*p-e*q): LET y=INT (cy+.5+e*p-f*q)
 340 IF NOT c THEN PLOT OVER 1;x,175-y
 350 IF c THEN DRAW OVER 1;x-a,b-y
 360 LET a=x: LET b=y: NEXT c: RETURN
 400 REM The equator and the meridian in pose n. Drawn again, they are rubbed out
 410 LET rs=FN s(n): LET rc=FN s(n+16): LET ms=FN s(2*n-6): LET mc=FN s(2*n+10)
 420 LET e=rs*tc: LET f=-rc*tc: LET g=ts: GO SUB 300
 430 LET e=rc*mc-rs*ms*ts: LET f=rs*mc+rc*ms*ts: LET g=ms*tc: GO TO 300
 500 REM A planet: the larger it is, the more corners it needs
 510 LET d=8: IF k>=8 THEN LET d=4: IF k>=60 THEN LET d=2
 520 GO TO 100
 600 REM A tunnel. Each ring doubles until it is out of sight
 610 FOR r=8 TO 15: LET k=r: LET ring=0
 620 IF colour THEN INK 6-ring
 630 GO SUB 100: IF picked THEN RETURN
 640 LET k=2*k: LET ring=ring+1: IF k<160 THEN GO TO 620
 650 NEXT r: RETURN
1000 REM Half a turn in 32 sines. s(33) stays 0: it is where the next half begins
1010 LET x=0: LET y=0: LET a=0: LET b=0: DIM s(33)
1015 BORDER 0: PAPER 0: INK 7: BRIGHT 0: CLS : POKE 23560,0
1020 FOR c=0 TO 31: LET s(c+1)=INT (256*SIN (c*PI/32)+.5): IF s(c+1)>255 THEN LET s(c+1)=255
1030 NEXT c: LET scene=1
1100 REM The scenes in turn. 23560 holds the last key pressed
1110 INK 7: CLS : LET cx=128: LET cy=88: GO SUB 1000+1000*scene
1120 IF NOT picked THEN PRINT #1;AT 1,0;"Keys 1 to 4 pick a scene": PAUSE 200: GO SUB 135
1130 LET scene=scene+1-(4 AND scene=4): IF picked THEN LET scene=pick
1140 POKE 23560,0: GO TO 1100
2000 PRINT #1;AT 0,0;"1 Planet"
2010 LET cx=236: LET cy=150: LET k=7: GO SUB 500
2020 LET cx=28: LET cy=28: LET k=20: GO SUB 500
2030 LET cx=128: LET cy=88: LET k=72: GO SUB 500
2035 LET ts=FN s(4): LET tc=FN s(20): LET n=0: GO SUB 400
2040 FOR j=1 TO 6: GO SUB 135: IF picked THEN RETURN
2050 LET n=j: GO SUB 400: LET n=j-1: GO SUB 400: NEXT j: RETURN
3000 PRINT #1;AT 0,0;"2 Short-range chart"
3010 LET fuel=64: LET d=8: RESTORE 3100
3020 FOR j=1 TO 9: READ n$,cx,cy,k
3030 LET near=(cx-128)*(cx-128)+(cy-88)*(cy-88)<=fuel*fuel
3040 INK 5+2*near: PRINT AT INT (cy/8),INT (cx/8)+2;n$: GO SUB 100: IF picked THEN RETURN
3050 NEXT j: INK 7: PLOT 120,87: DRAW 16,0: PLOT 128,79: DRAW 0,16
3060 LET cx=128: LET cy=88: LET k=fuel: LET d=2: GO TO 100
3100 DATA "Lave",128,88,4,"Diso",100,52,3,"Leesti",92,116,3,"Zaon",132,68,2,"Orerve",108,132,2
3110 DATA "Reorte",196,148,3,"Riedquat",12,164,4,"Tionisla",172,12,3,"Uszaa",12,36,2
4000 PRINT #1;AT 0,0;"3 Launch tunnel"
4010 LET d=8: LET colour=0: GO TO 600
5000 PRINT #1;AT 0,0;"4 Hyperspace tunnel"
5010 LET d=4: LET colour=1: GO TO 600
