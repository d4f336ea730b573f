"""An LTI 1.3 Advantage platform on loopback.

It is written from the specifications, without the LTI library that Shortmark uses, so that it checks that
library too. Where the specifications leave a choice, it does what Moodle 5.0 does.
"""
