@ Multiplies candidates for the matrix into a sum, and returns how many slots are then filled.
@ r0: the sum. r1: the factor. r2: the candidates. r3: their count, at least 1. On the stack: the
@ slots filled so far. Either the sum or the factor is compact, and r8 goes through its high bytes.

    push {{r4-r11, lr}}
    ldr r12, [sp, #36]
    .if {compact_sum}
        add r8, r0, r12
        add r0, r0, r12, lsl #1
        add r1, r1, r12, lsl #2
    .else
        add r8, r1, r12
        add r0, r0, r12, lsl #2
        add r1, r1, r12, lsl #1
    .endif
    add r8, #{high}
    add r12, r3
    movw r9, #{one} & 0xffff
    movt r9, #{one} >> 16
    movw r10, #{q} & 0xffff
    movt r10, #{q} >> 16
    movw r11, #{minus_q_inverse} & 0xffff
    movt r11, #{minus_q_inverse} >> 16
2:
    ldrb r5, [r2, #2]
    ldrh r4, [r2], #3
    bfi r4, r5, #16, #7
    cmp r4, r10
    bhs 4f
    ldrsb r7, [r8], #1
    .if {compact_sum}
        ldrh r6, [r0]
        ldm r1!, {{r5}}
        orr r6, r6, r7, lsl #16
    .else
        ldrh r5, [r1], #2
        ldr r6, [r0]
        orr r5, r5, r7, lsl #16
    .endif
    smull r4, r5, r4, r5
    smlal r4, r5, r6, r9
    mul r6, r4, r11
    smlal r4, r5, r6, r10
    .if {compact_sum}
        asrs r6, r5, #16
        strh r5, [r0], #2
        strb r6, [r8, #-1]
    .else
        stm r0!, {{r5}}
    .endif
3:
    subs r3, #1
    bne 2b
    mov r0, r12
    pop {{r4-r11, pc}}
4:
    sub r12, #1
    b 3b
