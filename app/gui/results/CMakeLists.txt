kernelscope_layer(gui_results QT LAYERS gui_plots)
