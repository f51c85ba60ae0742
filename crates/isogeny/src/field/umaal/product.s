@ A sum of products over R, modulo a prime whose p + 1 is zero but for its top word.
@ r0: the result. r1: pairs of pointers to factors. r2: their count, at least 1. r3: that top word.
@
@ The sum of 2n words lies in the frame. A strip of four words of one factor stays in r4 to r7 and
@ passes along the other factor, with its four carries in r8 to r11.

.set .Ln, {words}
.set .Lsaved, 8 * .Ln

@ `umaal`, by its encoding: under link-time optimisation the assembler is not told of Armv8-M's DSP
@ extension, and no directive turns on that alone.
.irp n, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12
    .set .Lr\n, \n
.endr
.set .Llr, 14
.macro field_umaal low, high, a, b
    .inst.w 0xFBE00060 | (.L\a << 16) | (.L\low << 12) | (.L\high << 8) | .L\b
.endm

@ Adds the strip times one word to a word of the sum.
.macro field_column sum, word
    field_umaal \sum, r8, r4, \word
    .if .Lwidth > 1
        field_umaal r8, r9, r5, \word
    .endif
    .if .Lwidth > 2
        field_umaal r9, r10, r6, \word
    .endif
    .if .Lwidth > 3
        field_umaal r10, r11, r7, \word
    .endif
.endm

@ Adds carries number i and i + 1, if the strip has them, to the sum. The flag carries from strip to strip.
.macro field_flush i, first, second
    .set .Lat, 4 * (.Lstart + .Ln + \i)
    .if .Lwidth > \i + 1
        ldrd r2, r3, [sp, #.Lat]
        adcs r2, r2, \first
        adcs r3, r3, \second
        strd r2, r3, [sp, #.Lat]
    .elseif .Lwidth > \i
        ldr r2, [sp, #.Lat]
        adcs r2, r2, \first
        str r2, [sp, #.Lat]
    .endif
.endm

    push {{r0-r11, lr}}
    movs r4, #0
    movs r5, #0
    movs r6, #0
    movs r7, #0
    .rept .Ln / 2
        push {{r4-r7}}
    .endr
    .if .Ln % 2
        push {{r4, r5}}
    .endif
2:
    ldm r1!, {{r0, r3}}
    strd r1, r2, [sp, #.Lsaved + 4]
    @ This also clears the carry.
    adds r1, r3, #0
    .set .Lstart, 0
    .rept (.Ln + 3) / 4
        .set .Lwidth, .Ln - .Lstart
        .if .Lwidth > 3
            ldm r0!, {{r4-r7}}
        .elseif .Lwidth == 3
            ldm r0!, {{r4-r6}}
        .elseif .Lwidth == 2
            ldm r0!, {{r4, r5}}
        .else
            ldr r4, [r0]
        .endif
        mov r8, #0
        mov r9, r8
        mov r10, r8
        mov r11, r8
        .set .Lj, 0
        .rept .Ln / 2
            ldrd r12, lr, [r1, #4 * .Lj]
            ldrd r2, r3, [sp, #4 * (.Lstart + .Lj)]
            field_column r2, r12
            field_column r3, lr
            strd r2, r3, [sp, #4 * (.Lstart + .Lj)]
            .set .Lj, .Lj + 2
        .endr
        .if .Ln % 2
            ldr r3, [r1, #4 * .Lj]
            ldr r2, [sp, #4 * (.Lstart + .Lj)]
            field_column r2, r3
            str r2, [sp, #4 * (.Lstart + .Lj)]
        .endif
        field_flush 0, r8, r9
        field_flush 2, r10, r11
        .set .Lstart, .Lstart + 4
    .endr
    ldrd r1, r2, [sp, #.Lsaved + 4]
    subs r2, #1
    bne 2b

    @ Each low word, times the top word of p + 1, is added n - 1 words higher. r2 is the carry.
    ldr r0, [sp, #.Lsaved]
    ldr r1, [sp, #.Lsaved + 12]
    ldr r3, [sp]
    ldr r7, [sp, #4 * (.Ln - 1)]
    field_umaal r7, r2, r3, r1
    .set .Lj, 1
    .rept (.Ln - 2) / 2
        ldrd r3, r4, [sp, #4 * .Lj]
        ldrd r5, r6, [sp, #4 * (.Ln - 1 + .Lj)]
        field_umaal r5, r2, r3, r1
        field_umaal r6, r2, r4, r1
        stm r0!, {{r5, r6}}
        .set .Lj, .Lj + 2
    .endr
    .if .Ln % 2
        ldr r3, [sp, #4 * .Lj]
        ldr r5, [sp, #4 * (.Ln - 1 + .Lj)]
        field_umaal r5, r2, r3, r1
        stm r0!, {{r5}}
    .endif
    ldrd r5, r6, [sp, #4 * (2 * .Ln - 2)]
    field_umaal r5, r2, r7, r1
    add r6, r2
    stm r0!, {{r5, r6}}
    add sp, #.Lsaved + 16
    pop {{r4-r11, pc}}

.purgem field_umaal
.purgem field_column
.purgem field_flush
