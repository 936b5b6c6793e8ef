kernelscope_layer(mapping LAYERS target)
