kernelscope_layer(gui_space QT LAYERS gui_common)
