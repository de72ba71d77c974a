; The spinning disc: the machine code that disc.bas carries in its DATA lines.
; Assemble it with: pasmo --bin disc.asm disc.bin
;
; The disc is 120 spokes of 40 dots. Each pose is drawn out of sight and then
; copied to the screen just behind the beam, so that nothing flickers or tears.

SPOKES          equ 120
COLUMNS         equ 20          ; The disc's square, in character cells
LINES           equ 160
LEFT            equ 6
TOP             equ 16

; BASIC fills these in.
INNER_TEXT      equ 0x9000      ; A length, then the characters
OUTER_TEXT      equ 0x9100
CIRCLE          equ 0x9200      ; 126 sin a for each spoke; room for it twice

DOT_TABLES      equ 0x9300      ; For each x: its page of CANVAS; in the next page, its mask
INNER_STRIP     equ 0x9600      ; The texts as columns of pixels
OUTER_STRIP     equ 0x9F00
CANVAS          equ 0xB000      ; A page for each column of cells, indexed by y

HUB             equ %00000101   ; From the centre outwards: the hole and two stripes
RIM             equ %00000001

FONT            equ 0x3C00
BREAK_KEY       equ 0x1F54

                org 32768

                jr start

pose:           dw 0            ; How many poses have been shown
spin:           db 0            ; The first spoke's angle
tumble:         db 0            ; How far the angle for y is ahead of that for x
inner_scroll:   dw 0            ; The column of each text that the first spoke shows
outer_scroll:   dw 0

start:          exx
                push hl         ; BASIC needs HL' back
                ld hl,CIRCLE    ; With two turns in a row, no spoke's angle needs wrapping
                ld de,CIRCLE+SPOKES
                ld bc,SPOKES
                ldir
                call make_tables
                ld hl,INNER_TEXT
                ld de,INNER_STRIP
                call make_strip
                ld hl,OUTER_TEXT
                ld de,OUTER_STRIP
                call make_strip

next_pose:      call clear
                call draw
                halt
                call shimmer    ; This lasts until the beam has passed the disc's top
                call show
                call move
                call BREAK_KEY
                jr c,next_pose
                pop hl
                exx
                ret

; A dot is two pixels wide, from an even x.
make_tables:    ld hl,DOT_TABLES
                ld c,%11000000
table_entry:    ld a,l
                rrca
                rrca
                rrca
                and 31
                add a,CANVAS/256-LEFT
                ld (hl),a
                inc h
                ld (hl),c
                dec h
                bit 0,l
                jr z,same_mask
                rrc c
                rrc c
same_mask:      inc l
                jr nz,table_entry
                ret

; Turns the text at HL into columns at DE, the top pixel in bit 0. The text goes
; on from its beginning for one turn of the disc more, so no column needs wrapping.
make_strip:     ld b,(hl)
                call letters
                ld b,SPOKES/8
letters:        ld c,0
letter:         ld l,0
                ld a,c
                cp (hl)
                jr c,in_text
                ld c,l
in_text:        inc c
                ld l,c
                push bc
                push hl
                ld l,(hl)
                ld h,0
                add hl,hl
                add hl,hl
                add hl,hl
                ld bc,FONT+7
                add hl,bc
                ld c,0x80
glyph_column:   push hl
                ld b,8
glyph_row:      ld a,(hl)
                dec hl
                and c
                add a,255       ; Carry if the pixel is set
                ex de,hl
                rl (hl)
                ex de,hl
                djnz glyph_row
                pop hl
                inc de
                rrc c
                jr nc,glyph_column
                pop hl
                pop bc
                djnz letter
                ret

; PUSH is the quickest way to write zeros. An interrupt would leave its own words there.
clear:          di
                ld (cleared+1),sp
                ld de,0
                ld hl,CANVAS+TOP+LINES
                ld c,COLUMNS
clear_column:   ld sp,hl
                ld b,LINES/8
clear_cell:     push de
                push de
                push de
                push de
                djnz clear_cell
                inc h
                dec c
                jr nz,clear_column
cleared:        ld sp,0
                ei
                ret

; Spokes go clockwise from 12 o'clock: x follows the sine and y, which runs down the
; screen, the sine three quarters of a turn later. The loop keeps its state in the
; operands of its own instructions, since the dots take every register.
draw:           ld hl,(spin)
                ld a,l
                ld (x_angle+1),a
                add a,h
                call wrap
                add a,SPOKES*3/4
                call wrap
                ld (y_angle+1),a
                ld hl,(inner_scroll)
                ld de,INNER_STRIP
                add hl,de
                ld (inner_column+1),hl
                ld hl,(outer_scroll)
                ld de,OUTER_STRIP
                add hl,de
                ld (outer_column+1),hl
                ld bc,DOT_TABLES+SPOKES ; B' is the tables' page and C' counts the spokes

spoke:          exx
y_angle:        ld a,(CIRCLE)
                call stride
                ld b,h
                ld c,l
x_angle:        ld a,(CIRCLE)
                call stride
                ex de,hl
                ld hl,128*256   ; HL and IX are x and y in 256ths of a pixel
                ld ix,95*256+128

                ld a,HUB        ; The spoke's five bytes
                call pattern
                xor a
                call pattern
inner_column:   ld a,(0)
                call pattern
outer_column:   ld a,(0)        ; The outer text lies across the last two
                rrca
                rrca
                rrca
                rrca
                push af
                and 0x0F
                call pattern
                pop af
                and 0xF0
                or RIM
                call pattern

                ld hl,x_angle+1
                inc (hl)
                ld hl,y_angle+1
                inc (hl)
                ld hl,(inner_column+1)
                inc hl
                ld (inner_column+1),hl
                ld hl,(outer_column+1)
                inc hl
                ld (outer_column+1),hl
                exx
                dec c
                jr nz,spoke
                ret

; From the table's entry for a spoke's end, in A, to the way from one dot to the next, in HL.
stride:         ld l,a
                rla
                sbc a,a
                ld h,a
                add hl,hl
                add hl,hl
                ret

; Goes eight dots along a spoke, lighting those whose bits are set in A, from bit 7.
; A 1 is shifted in behind the bits: when it comes out, A is 0 and the byte is done.
pattern:        scf
                adc a,a
                jr c,lit
unlit:          add hl,de
                add ix,bc
                add a,a
                jp nc,unlit
                ret z
lit:            ex af,af'
                ld a,h
                exx
                ld h,b
                ld l,a
                ld d,(hl)
                ld e,ixh
                inc h
                ld a,(de)
                or (hl)
                ld (de),a
                inc e           ; A dot is two pixels high
                ld a,(de)
                or (hl)
                ld (de),a
                exx
                ex af,af'
                jp unlit

; Bands of colour slide across the disc.
shimmer:        ld hl,0x5800+TOP*4+LEFT
                ld a,(pose)
                ld c,a
                ld d,high SHADES
shimmer_row:    ld b,COLUMNS
shimmer_cell:   ld a,c
                add a,b
                and 15
                add a,low SHADES
                ld e,a
                ld a,(de)
                ld (hl),a
                inc hl
                djnz shimmer_cell
                ld a,32-COLUMNS
                add a,l
                ld l,a
                adc a,h
                sub l
                ld h,a
                dec c
                ld a,(pose)
                sub c
                cp LINES/8
                jr nz,shimmer_row
                ret

; The copy takes under two frames, so the beam never catches it up.
show:           ld de,0x4000+TOP*4+LEFT
                ld hl,CANVAS+TOP
show_line:      push de
                ld b,COLUMNS/10
show_cells:     rept 10
                ld a,(hl)
                ld (de),a
                inc h
                inc e
                endm
                djnz show_cells
                pop de
                ld h,CANVAS/256
                inc l
                inc d           ; Down one line of the screen
                ld a,d
                and 7
                jr nz,show_line
                ld a,e
                add a,32
                ld e,a
                jr c,next_third
                ld a,d
                sub 8
                ld d,a
next_third:     ld a,l
                cp TOP+LINES
                jr nz,show_line
                ret

; The disc spins back by a spoke, so that the texts read on. It tumbles at every fourth pose.
move:           ld hl,(pose)
                inc hl
                ld (pose),hl
                ld a,l
                and 3
                cp 1
                ld hl,tumble
                ld a,(hl)
                adc a,0
                call wrap
                ld (hl),a
                dec hl
                ld a,(hl)
                add a,SPOKES-1
                call wrap
                ld (hl),a
                ld a,(INNER_TEXT)
                ld hl,(inner_scroll)
                call scroll
                ld (inner_scroll),hl
                ld a,(OUTER_TEXT)
                ld hl,(outer_scroll)
                call scroll
                ld (outer_scroll),hl
                ret

; Moves HL on by a column, round a text of A characters.
scroll:         inc hl
                ex de,hl
                ld l,a
                ld h,0
                add hl,hl
                add hl,hl
                add hl,hl
                sbc hl,de
                ret z
                ex de,hl
                ret

; Brings an angle of under two turns, in A, to under one.
wrap:           cp SPOKES
                ret c
                sub SPOKES
                ret

; Attributes: cyan and white, with and without BRIGHT.
SHADES:         db 5,5,5,5,5,5,5,69,69,7,71,71,7,69,69,5
                if SHADES/256 != ($-1)/256
                .error "SHADES must lie within one page"
                endif
