volery_add_behaviour(standard SOURCES standard/standard.cpp)
