// How much bird covers each pixel of the canvas. Overlapping birds add up.
layout(std430, binding = 1) buffer Sheet { uint sheet[]; };

// The count that stands for one fully covered pixel.
const float SHEET_UNIT = 4096.0;
