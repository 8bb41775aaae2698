// TypeBox is some 700 modules, which take Node a third of a second to load. The build bundles them into this one.
export { Type } from 'typebox';
export { Compile } from 'typebox/compile';
