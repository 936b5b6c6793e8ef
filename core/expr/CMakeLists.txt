kernelscope_layer(expr LAYERS base)
