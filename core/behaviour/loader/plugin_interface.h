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

// The build gives a digest of the installed headers, so a plugin from other headers is not loaded.
#define VOLERY_PLUGIN_FAMILY "org.volery.Behaviour/"
#define VOLERY_PLUGIN_IID VOLERY_PLUGIN_FAMILY VOLERY_KIT_DIGEST

Q_DECLARE_INTERFACE(volery::PluginInterface, VOLERY_PLUGIN_IID)
