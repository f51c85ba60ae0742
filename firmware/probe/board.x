/* On both boards the code lies in RAM, which QEMU fills from the ELF file: nothing is copied. */
ENTRY(start)
SECTIONS {
  .text CODE_ORIGIN : { KEEP(*(.start)) *(.text*) }
  .rodata : { *(.rodata* .srodata*) }
  .data : { *(.data* .sdata*) }
  .bss : { *(.bss* .sbss*) }
  /DISCARD/ : { *(.ARM.exidx* .eh_frame*) }
}
