# cmake -DLIBRARY=NAME.so -DOUTPUT=FILE.cpp -P note_baseline.cmake
#
# Writes a source that names the baseline library by its build id. A wider build that is linked with
# it is loaded only beside that very library.

# An ELF note near the start: the sizes 4 and 20, the type 3, "GNU", and then the id.
file(READ ${LIBRARY} start HEX LIMIT 65536)
if(NOT start MATCHES "040000001400000003000000474e5500(.+)")
    message(FATAL_ERROR "${LIBRARY} has no SHA-1 build id. Link it with no other --build-id.")
endif()
string(SUBSTRING ${CMAKE_MATCH_1} 0 40 id)
file(WRITE ${OUTPUT}
    "[[gnu::used, gnu::retain]] static const char voleryBaseline[] = \"Volery baseline build ${id}\";\n")
