ENTRY(reset)
stack_bottom = 0x20000000;
SECTIONS {
  . = 0;
  /* The vector table: the stack's top, then reset, NMI and hard fault. Bit 0 marks Thumb code. */
  .text : {
    LONG(stack_bottom + 256K) LONG(reset | 1) LONG(fault | 1) LONG(fault | 1)
    *(.text .text.*)
  }
  .rodata : { *(.rodata .rodata.* .data.rel.ro*) }
  .ram : { *(.data .data.* .bss .bss.*) }
  /DISCARD/ : { *(.ARM.exidx*) }
}
ASSERT(SIZEOF(.ram) == 0, "the library must need no static RAM")
