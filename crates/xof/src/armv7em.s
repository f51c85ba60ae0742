@ Keccak-f[1600] on the bit-interleaved state at r0, in the form that interleaved.rs describes.
@ A round reads the state at r0 and writes the one at r1, and then the two swap.

@ The frame: the next and the end of the constants, d of columns 3 and 4, and the second state.
.set .Lconstants, 0
.set .Lspilled, 8
.set .Lsecond, 28
.set .Lframe, .Lsecond + 200

@ Sets .Lrho to the rotation that gave word (x, y), and `owed` to what its half h owes.
.macro keccak_owed owed, x, y, h
    .if (\y) == 0
        .set .Lrow, {rho0}
    .elseif (\y) == 1
        .set .Lrow, {rho1}
    .elseif (\y) == 2
        .set .Lrow, {rho2}
    .elseif (\y) == 3
        .set .Lrow, {rho3}
    .else
        .set .Lrow, {rho4}
    .endif
    .set .Lrho, (.Lrow >> (6 * (\x))) & 63
    .set \owed, (.Lrho + 1 - (\h)) / 2
.endm

@ out = a `op` (b rotated left).
.macro keccak_turn op, out, a, b, left
    .if ((\left) & 31) == 0
        \op \out, \a, \b
    .else
        \op \out, \a, \b, ror #((0 - (\left)) & 31)
    .endif
.endm

@ Ends the parity of column x, which starts as its word in row 0. It then owes nothing.
.macro keccak_parity x, even, odd
    keccak_owed .Leven, \x, 0, 0
    keccak_owed .Lodd, \x, 0, 1
    .irp y, 1, 2, 3, 4
        ldrd r12, lr, [r0, #8 * (\x + 5 * \y)]
        keccak_owed .Lowed, \x, \y, 0
        keccak_turn eor, \even, \even, r12, (.Lowed - .Leven)
        keccak_owed .Lowed, \x, \y, 1
        keccak_turn eor, \odd, \odd, lr, (.Lowed - .Lodd)
    .endr
    .if \x != 0
        ror \even, \even, #32 - .Leven
        ror \odd, \odd, #32 - .Lodd
    .endif
.endm

@ Sets .Lfrom to the row, and .Lhalf to the half, that column x gives to half h of row y.
.macro keccak_source x, y, h
    .set .Lfrom, (\x + 2 * \y) % 5
    keccak_owed .Lowed, .Lfrom, \y, \h
    .set .Lhalf, (\h + .Lrho) & 1
.endm

@ Theta for that half, into b.
.macro keccak_theta x, y, h, b, d_even, d_odd
    keccak_source \x, \y, \h
    ldr r7, [r0, #8 * (\x + 5 * .Lfrom) + 4 * .Lhalf]
    keccak_owed .Lowed, \x, .Lfrom, .Lhalf
    .if .Lhalf == 0
        keccak_turn eor, \b, \d_even, r7, .Lowed
    .else
        keccak_turn eor, \b, \d_odd, r7, .Lowed
    .endif
.endm

@ Chi for half h of word (x, y), which goes on owing what b0 does.
.macro keccak_chi x, y, h, b0, b1, b2
    keccak_owed .Lowed0, \x, \y, \h
    keccak_owed .Lowed1, ((\x + 1) % 5), \y, \h
    keccak_owed .Lowed2, ((\x + 2) % 5), \y, \h
    keccak_turn bic, r7, \b2, \b1, (.Lowed1 - .Lowed2)
    keccak_turn eor, r7, \b0, r7, (.Lowed2 - .Lowed0)
    str r7, [r1, #8 * (\x + 5 * \y) + 4 * \h]
.endm

@ Row y. Column x goes through register r2 + x, and b0 to b4 are those in the order that pi gives.
.macro keccak_row y, b0, b1, b2, b3, b4
    .irp h, 0, 1
        keccak_source 3, \y, \h
        .set .Lhalf3, .Lhalf
        keccak_source 4, \y, \h
        .if .Lhalf3 == .Lhalf
            ldrd r5, r6, [sp, #.Lspilled + 8 * .Lhalf]
        .else
            ldrd r6, r5, [sp, #.Lspilled + 8 * .Lhalf + 4]
        .endif
        keccak_theta 0, \y, \h, r2, r10, r11
        keccak_theta 1, \y, \h, r3, r12, lr
        keccak_theta 2, \y, \h, r4, r9, r8
        keccak_theta 3, \y, \h, r5, r5, r5
        keccak_theta 4, \y, \h, r6, r6, r6
        keccak_chi 0, \y, \h, \b0, \b1, \b2
        keccak_chi 1, \y, \h, \b1, \b2, \b3
        keccak_chi 2, \y, \h, \b2, \b3, \b4
        keccak_chi 3, \y, \h, \b3, \b4, \b0
        keccak_chi 4, \y, \h, \b4, \b0, \b1
    .endr
.endm

    push {{r4-r11, lr}}
    sub sp, #.Lframe
    add r2, r1, #8 * 24
    strd r1, r2, [sp, #.Lconstants]
    add r1, sp, #.Lsecond
2:
    ldm r0, {{r2-r11}}
    keccak_parity 0, r2, r3
    keccak_parity 1, r4, r5
    keccak_parity 2, r6, r7
    keccak_parity 3, r8, r9
    keccak_parity 4, r10, r11

    @ Columns 3 and 4 lie so that any half of one is next to any half of the other.
    eor r12, r6, r11, ror #31
    eor lr, r8, r3, ror #31
    strd r12, lr, [sp, #.Lspilled]
    str r12, [sp, #.Lspilled + 16]
    eor r12, r7, r10
    eor lr, r9, r2
    strd r12, lr, [sp, #.Lspilled + 8]
    eor r10, r10, r5, ror #31
    eor r11, r11, r4
    eor r12, r2, r7, ror #31
    eor lr, r3, r6
    eor r9, r4, r9, ror #31
    eor r8, r5, r8

    keccak_row 0, r2, r3, r4, r5, r6
    keccak_row 1, r5, r6, r2, r3, r4
    keccak_row 2, r3, r4, r5, r6, r2
    keccak_row 3, r6, r2, r3, r4, r5
    keccak_row 4, r4, r5, r6, r2, r3

    @ Iota. Word 0 owes nothing.
    ldrd r2, r3, [sp, #.Lconstants]
    ldm r2!, {{r4, r5}}
    str r2, [sp, #.Lconstants]
    ldrd r6, r7, [r1]
    eors r6, r4
    eors r7, r5
    strd r6, r7, [r1]
    mov r4, r0
    mov r0, r1
    mov r1, r4
    cmp r2, r3
    bne 2b

    add sp, #.Lframe
    pop {{r4-r11, pc}}

.irp name, keccak_owed, keccak_turn, keccak_parity, keccak_source, keccak_theta, keccak_chi, keccak_row
    .purgem \name
.endr
