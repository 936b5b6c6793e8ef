# What `cmake --install` and the .deb hold. Programs find their files from where they lie, so any prefix works.

include(CMakePackageConfigHelpers)

foreach(program kernelscope kscope kscope-cuda kscope-opencl)
  if(TARGET ${program})
    install(TARGETS ${program} DESTINATION bin)
  endif()
endforeach()
install(DIRECTORY resources/examples resources/targets resources/include resources/icons DESTINATION share/kernelscope)
install(DIRECTORY docs/ DESTINATION share/doc/kernelscope)
install(FILES LICENSE DESTINATION share/doc/kernelscope RENAME copyright)
if(KERNELSCOPE_WINDOW)
  install(FILES resources/kernelscope.desktop DESTINATION share/applications)
  install(FILES resources/icons/kernelscope.svg DESTINATION share/icons/hicolor/scalable/apps)
endif()

# The CMake package: Kernelscope::space, Kernelscope::tile and so on, a target for each layer of the core.
set(package_folder lib/cmake/Kernelscope)
get_property(layers DIRECTORY core PROPERTY SUBDIRECTORIES)
list(TRANSFORM layers REPLACE ".*/" "")
foreach(layer IN LISTS layers)
  set_target_properties(ks_${layer} PROPERTIES EXPORT_NAME ${layer})
  install(TARGETS ks_${layer} EXPORT Kernelscope DESTINATION lib/kernelscope INCLUDES DESTINATION include include/kernelscope)
endforeach()
install(DIRECTORY core DESTINATION include/kernelscope FILES_MATCHING PATTERN *.h)
install(DIRECTORY resources/include/kernelscope DESTINATION include)
install(EXPORT Kernelscope NAMESPACE Kernelscope:: FILE KernelscopeTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(KernelscopeConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/KernelscopeConfig.cmake ${PROJECT_BINARY_DIR}/KernelscopeConfigVersion.cmake
        DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Kernelscope authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What the programs load while running, which their headers do not show.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "openssh-client")
include(CPack)
