// The README's program in 1.2.
#include "manual/readme_1.inc"
