#!/usr/bin/env node
require('../dist/bundle/collab.js')
