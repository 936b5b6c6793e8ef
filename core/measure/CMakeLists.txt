kernelscope_layer(measure LAYERS base)
