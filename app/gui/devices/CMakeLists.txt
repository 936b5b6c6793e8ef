kernelscope_layer(gui_devices QT LAYERS gui_common)
