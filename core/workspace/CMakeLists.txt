kernelscope_layer(workspace QT LAYERS run mapping)
