import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { schema as published } from '@octokit/graphql-schema'
import { buildClientSchema, graphql } from 'graphql'
import { onTestFinished } from 'vitest'

const schema = buildClientSchema(published.json, { assumeValid: true })

export const TOKEN = 'a-token-for-tests'
/** Smaller than what is asked for, so that a few categories already take several pages. */
const PAGE_SIZE = 2

const failure = (type, message) => Object.assign(new Error(message), { type })

/** GitHub's published schema, executed on loopback over two repositories: acme/notes and acme/other. */
export async function startGitHub(overrides = {}) {
  const posts = []
  const requests = []
  /** `once` answers the next request whose query holds `match`. With `afterRunning`, the request takes effect first. */
  let scripted = null

  const newRepository = (name, { categories = ['Ideas', 'General'], ...fields } = {}) => {
    const repository = {
      __typename: 'Repository',
      id: `R_${name}`,
      nameWithOwner: `acme/${name}`,
      url: `https://github.example/acme/${name}`,
      visibility: 'PRIVATE',
      isArchived: false,
      hasDiscussionsEnabled: true,
      categories: categories.map((category) => ({ id: `C_${name}_${category}`, name: category })),
      discussionCategories({ after }) {
        const end = Number(after ?? 0) + PAGE_SIZE
        const pageInfo = { hasNextPage: end < categories.length, endCursor: String(end) }
        return { nodes: repository.categories.slice(end - PAGE_SIZE, end), pageInfo }
      },
      discussions: () => ({ nodes: posts.filter((post) => post.repository === repository).reverse() }),
      ...fields,
    }
    return repository
  }
  const repositories = [newRepository('notes', overrides), newRepository('other')]

  let made = 0
  const addPost = (fields, repository = repositories[0]) => {
    made += 1
    const url = `${repository.url}/discussions/${made}`
    const defaults = { viewerCanUpdate: true, viewerDidAuthor: true, category: repository.categories[0] }
    posts.push({ __typename: 'Discussion', id: `D_${made}`, url, repository, ...defaults, ...fields })
    return posts.at(-1)
  }
  const byId = (id, nodes = [...repositories, ...posts]) =>
    nodes.find((node) => node.id === id) ??
    raise('NOT_FOUND', `Could not resolve to a node with the id '${id}'`)
  const checked = ({ title, body }) =>
    [...body].length > 65_536 ? raise('UNPROCESSABLE', 'Body is too long') : { title, body }

  const rootValue = {
    node: ({ id }) => byId(id),
    repository: ({ owner, name }) =>
      repositories.find(({ nameWithOwner }) => nameWithOwner === `${owner}/${name}`.toLowerCase()) ??
      raise('NOT_FOUND', `Could not resolve to a Repository with the name '${owner}/${name}'.`),
    createDiscussion({ input }) {
      const repository = byId(input.repositoryId)
      const category = byId(input.categoryId, repository.categories)
      return { discussion: addPost({ ...checked(input), category }, repository) }
    },
    updateDiscussion: ({ input }) => ({
      discussion: Object.assign(byId(input.discussionId), checked(input)),
    }),
  }

  const answer = async ({ query, variables }, { authorization }) => {
    if (authorization !== `bearer ${TOKEN}`) return { status: 401, body: { message: 'Bad credentials' } }
    const script = scripted && query.includes(scripted.match ?? '') ? scripted : null
    if (script) scripted = null
    if (script && !script.afterRunning) return script
    const { data, errors } = await graphql({ schema, source: query, rootValue, variableValues: variables })
    const shown = errors?.map(({ message, originalError }) => ({ type: originalError?.type, message }))
    return script ?? { body: { data, errors: shown } }
  }

  const server = createServer(async (request, response) => {
    const operation = await json(request)
    requests.push({ ...operation, authorization: request.headers.authorization })
    const { status = 200, headers, body } = await answer(operation, request.headers)
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => {
    server.close().closeAllConnections()
  })

  return {
    env: { GITHUB_GRAPHQL_URL: `http://127.0.0.1:${server.address().port}/graphql`, GH_TOKEN: TOKEN },
    posts,
    requests,
    repositories,
    addPost,
    answerOnce(script) {
      scripted = script
    },
  }
}

function raise(type, message) {
  throw failure(type, message)
}
