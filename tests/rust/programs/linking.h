static inline int clamp_byte(int value) { return value < 0 ? 0 : value > CEILING ? CEILING : value; }
