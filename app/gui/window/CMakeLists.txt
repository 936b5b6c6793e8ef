kernelscope_layer(gui_window QT LAYERS gui_space gui_tiles gui_profile gui_results gui_devices gui_hardware gui_mapping)

add_executable(kernelscope main.cpp)
target_link_libraries(kernelscope PRIVATE ks_gui_window)
