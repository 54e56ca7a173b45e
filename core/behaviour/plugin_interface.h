#pragma once

#include <QtPlugin>

namespace volery {

class Behaviour;

/// What the loader asks of a Qt plugin. Authors never see it: `volery_add_behaviour` supplies it.
class PluginInterface {
public:
    virtual ~PluginInterface() = default;
    virtual const Behaviour& behaviour() const = 0;
};

} // namespace volery

// Raise the number with any change to the layout of a type that plugins share with the core.
#define VOLERY_PLUGIN_FAMILY "org.volery.Behaviour/"
#define VOLERY_PLUGIN_IID VOLERY_PLUGIN_FAMILY "2"

Q_DECLARE_INTERFACE(volery::PluginInterface, VOLERY_PLUGIN_IID)
