kernelscope_layer(target LAYERS tile)
