kernelscope_layer(gui_hardware QT LAYERS gui_plots)
