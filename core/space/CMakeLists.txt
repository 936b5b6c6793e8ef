kernelscope_layer(space LAYERS spec)
