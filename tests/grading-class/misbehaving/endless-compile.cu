// Gives the preprocessor a billion tokens to throw away: minutes of work, in little memory.
// Expect: time-limit, memory-limit
#define TEN(x) x + x + x + x + x + x + x + x + x + x
#define A TEN(1)
#define B A + A + A + A + A + A + A + A + A + A
#define C B + B + B + B + B + B + B + B + B + B
#define D C + C + C + C + C + C + C + C + C + C
#define E D + D + D + D + D + D + D + D + D + D
#define F E + E + E + E + E + E + E + E + E + E
#define G F + F + F + F + F + F + F + F + F + F
#define H G + G + G + G + G + G + G + G + G + G
#if H + H + H + H + H + H + H + H + H + H
#endif
