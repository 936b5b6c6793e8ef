kernelscope_layer(tile LAYERS space)
