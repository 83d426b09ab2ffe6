// Imported first by a benchmark that runs a host in its own process, whose log would drown the figures.
process.env.ASSAY_LOG_LEVEL = 'ERROR';
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
