kernelscope_layer(gui_profile QT LAYERS gui_plots)
