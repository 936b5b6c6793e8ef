kernelscope_layer(gui_common QT LAYERS workspace PUBLIC Qt6::Widgets)
