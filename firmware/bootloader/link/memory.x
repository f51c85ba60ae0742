/* The boot partition, and the stack. The linker would take a memory.x in the crate's root for the
   example too. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 32K
  RAM : ORIGIN = 0x20000000, LENGTH = 8K
}
