# Everything that programs load while they run. Each folder here is one behaviour.
add_custom_target(volery-plugins)
if(TARGET volery-pictures-module)
    add_dependencies(volery-plugins volery-pictures-module)
endif()

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
list(TRANSFORM sources REPLACE "/.*" "" OUTPUT_VARIABLE names)
list(REMOVE_DUPLICATES names)
foreach(name IN LISTS names)
    set(own ${sources})
    list(FILTER own INCLUDE REGEX "^${name}/")
    volery_add_behaviour(${name} SOURCES ${own} DESTINATION ${PROJECT_BINARY_DIR}/lib/volery/plugins)
    # Guarding each temporary vector would double the time that the kernels take to compile.
    target_compile_options(${name}-options INTERFACE
        $<$<CONFIG:Sanitize>:-fno-sanitize-address-use-after-scope>)
    foreach(target ${name}-baseline ${name}-avx2 ${name}-avx512)
        if(TARGET ${target})
            set_property(TARGET ${target} PROPERTY INSTALL_RPATH $ORIGIN/../..)
            install(TARGETS ${target} DESTINATION lib/volery/plugins)
        endif()
    endforeach()
    add_dependencies(volery-plugins ${name}-plugin)
endforeach()
