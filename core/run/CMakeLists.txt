kernelscope_layer(run QT LAYERS results target)
