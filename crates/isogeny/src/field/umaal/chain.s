@ One carry chain: r0 = r1 + r2, or r1 - r2 and then the byte at r3 says whether that is negative.

.macro field_step a, b
    .if {subtract}
        sbcs \a, \a, \b
    .else
        adcs \a, \a, \b
    .endif
.endm

    push {{r3-r7, lr}}
    .if {subtract}
        cmp r0, r0
    .else
        cmn r0, #0
    .endif
    .rept {words} / 3
        ldm r1!, {{r3-r5}}
        ldm r2!, {{r6, r7, lr}}
        field_step r3, r6
        field_step r4, r7
        field_step r5, lr
        stm r0!, {{r3-r5}}
    .endr
    .if {words} % 3 == 2
        ldm r1!, {{r3, r4}}
        ldm r2!, {{r6, r7}}
        field_step r3, r6
        field_step r4, r7
        stm r0!, {{r3, r4}}
    .elseif {words} % 3 == 1
        ldr r3, [r1]
        ldr r6, [r2]
        field_step r3, r6
        str r3, [r0]
    .endif
    .if {subtract}
        ldr r3, [sp]
        sbcs r4, r4
        negs r4, r4
        strb r4, [r3]
    .endif
    pop {{r3-r7, pc}}

.purgem field_step
