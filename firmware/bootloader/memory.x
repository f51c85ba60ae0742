/* A small boot partition, and little RAM: the signature and the stack. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 32K
  RAM : ORIGIN = 0x20000000, LENGTH = 12K
}
