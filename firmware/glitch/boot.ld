ENTRY(reset)
SECTIONS {
  /* The vector table: the stack's top, and reset. Bit 0 marks Thumb code. */
  .text 0 : { LONG(0x20002000) LONG(reset | 1) *(.text .text.*) }
  .rodata : { *(.rodata .rodata.* .data.rel.ro*) }
  /DISCARD/ : { *(.ARM.exidx*) }
}
