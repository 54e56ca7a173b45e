volery_add_tests(cli-tests . Qt6::Core)
add_dependencies(cli-tests volery-cli standard-plugin)
target_compile_definitions(cli-tests PRIVATE VOLERY_CLI="$<TARGET_FILE:volery-cli>")
