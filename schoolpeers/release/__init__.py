"""From the editors' checkpoint to a site that is fit to publish: the sign-off and the audit."""
