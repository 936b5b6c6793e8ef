kernelscope_layer(gui_tiles QT LAYERS gui_common PRIVATE Qt6::Svg)
