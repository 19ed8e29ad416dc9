# The other files here make up throng-image.
sources += files('decoder.c', 'mask.c')
