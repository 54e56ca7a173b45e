# What is installed beside the programs, and the Debian package of it all.

install(DIRECTORY examples DESTINATION share/volery)
install(DIRECTORY ../docs DESTINATION share/doc/volery)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION share/doc/volery)
install(FILES desktop/copyright DESTINATION share/doc/volery)
if(VOLERY_GUI)
    install(FILES desktop/volery.desktop DESTINATION share/applications)
    install(FILES icons/volery.svg DESTINATION share/icons/hicolor/scalable/apps)
    # What is started or loaded while running, which dpkg-shlibdeps cannot see.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "ffmpeg, fonts-dejavu-core, fonts-inter, libegl1, libegl-mesa0, \
libgl1-mesa-dri, qt6-qpa-plugins")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME volery)
set(CPACK_PACKAGE_CONTACT "The Volery developers")
set(CPACK_PACKAGE_DESCRIPTION "Draw walls round a running flock, watch its order live, sweep its parameters
and record it to video. Has the workbench, the command line, six behaviours
and the headers for writing more.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, libxsimd-dev, make, openmpi-bin, qt6-base-dev")
include(CPack)
