#!/usr/bin/env node
import '../dist/bundle/collab-hooks.mjs'
