kernelscope_layer(gui_plots QT LAYERS gui_common PUBLIC QCustomPlotQt6::QCustomPlotQt6 Qt6::PrintSupport)
