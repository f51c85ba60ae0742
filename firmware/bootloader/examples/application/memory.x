/* The image runs from the bootloader's slot. */
MEMORY {
  FLASH : ORIGIN = 0x20100000, LENGTH = 2M
  RAM : ORIGIN = 0x20000000, LENGTH = 64K
}
