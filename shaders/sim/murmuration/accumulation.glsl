// The accumulation buffer: how much of each pixel the birds cover. Overlapping birds add up.
layout(std430, binding = 1) buffer Accumulation { uint accumulation[]; };

// The count that stands for one fully covered pixel.
const float ACCUMULATION_UNIT = 4096.0;
