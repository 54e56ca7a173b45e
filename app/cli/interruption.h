#pragma once

#include "volery/base/signals.h"
