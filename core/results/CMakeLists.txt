kernelscope_layer(results LAYERS space measure)
