@ Two layers of the NTT, or of its inverse, on groups of four values that lie `step` bytes apart.
@ r0: the values. r1: their end. r2: three twiddles for each block, read backwards in the inverse.
@ r3 to r5 hold a block's twiddles, r6 to r9 a group, r10 q, and r11 -1/q mod 2^32.

.set .Lstep, 4 * {stride}

@ x = x * factor / 2^32 mod q.
.macro ntt_times x, factor
    smull r12, \x, \x, \factor
    mul lr, r12, r11
    smlal r12, \x, lr, r10
.endm

.macro ntt_butterfly low, high, zeta
    .if {inverse}
        sub \high, \high, \low
        add \low, \high, \low, lsl #1
        ntt_times \high, \zeta
    .else
        ntt_times \high, \zeta
        add \low, \low, \high
        sub \high, \low, \high, lsl #1
    .endif
.endm

    push {{r1, r4-r11, lr}}
    movw r10, #{q} & 0xffff
    movt r10, #{q} >> 16
    movw r11, #{minus_q_inverse} & 0xffff
    movt r11, #{minus_q_inverse} >> 16
2:
    .if {inverse}
        ldmdb r2!, {{r3-r5}}
    .else
        ldm r2!, {{r3-r5}}
    .endif
    .if {inverse} && {stride} == 64
        @ This is the only block.
        movw r2, #{scale} & 0xffff
        movt r2, #{scale} >> 16
    .endif
    .if {stride} == 1
        ldm r0, {{r6-r9}}
    .else
        add r1, r0, #.Lstep
3:
        ldr r6, [r0]
        ldr r7, [r0, #.Lstep]
        ldr r8, [r0, #2 * .Lstep]
        ldr r9, [r0, #3 * .Lstep]
    .endif

    .if {inverse}
        ntt_butterfly r6, r7, r5
        ntt_butterfly r8, r9, r4
    .endif
    ntt_butterfly r6, r8, r3
    ntt_butterfly r7, r9, r3
    .if !{inverse}
        ntt_butterfly r6, r7, r4
        ntt_butterfly r8, r9, r5
    .elseif {stride} == 64
        .irp x, r6, r7, r8, r9
            ntt_times \x, r2
            and r12, r10, \x, asr #31
            add \x, r12
        .endr
    .endif

    .if {stride} == 1
        stm r0!, {{r6-r9}}
    .else
        str r7, [r0, #.Lstep]
        str r8, [r0, #2 * .Lstep]
        str r9, [r0, #3 * .Lstep]
        stm r0!, {{r6}}
        cmp r0, r1
        bne 3b
        add r0, #3 * .Lstep
        ldr r1, [sp]
    .endif
    cmp r0, r1
    bne 2b
    pop {{r1, r4-r11, pc}}

.purgem ntt_times
.purgem ntt_butterfly
