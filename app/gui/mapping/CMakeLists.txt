kernelscope_layer(gui_mapping QT LAYERS gui_tiles)
