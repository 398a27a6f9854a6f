// The first game of 1.2's manual.
#include "manual/first_game_1.inc"
