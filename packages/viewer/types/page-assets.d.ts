/** The built page, by file name. It is a module so that a bundler carries it along. */
declare const assets: Record<string, string>
export default assets
