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
    foreach(build baseline avx2 avx512)
        set(target ${name}-${build})
        if(NOT TARGET ${target})
            continue()
        endif()
        if(NOT TARGET kernel-headers-${build})
            get_target_property(options ${target} COMPILE_OPTIONS)
            volery_precompile(kernel-headers-${build}
                HEADERS volery/behaviour/flocking.h
                LIBRARIES Volery::core xsimd
                OPTIONS ${options} -fvisibility=hidden -fvisibility-inlines-hidden)
        endif()
        volery_build_by_folder(${target} PRECOMPILED kernel-headers-${build})
        set_property(TARGET ${target} PROPERTY INSTALL_RPATH $ORIGIN/../..)
        install(TARGETS ${target} DESTINATION lib/volery/plugins)
    endforeach()
    add_dependencies(volery-plugins ${name}-plugin)
endforeach()
