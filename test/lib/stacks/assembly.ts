import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Reads a cloud assembly as CloudFormation would. A resource is named by its construct path, as in
 * `core/bucket-uploads`. A reference resolves to its entry in `deployed`, or else to `<name>` or
 * `<name.Attribute>`.
 */
export function readAssembly({ stacks, directory }, deployed = {}) {
  const nameOf = (resource) => resource.Metadata['aws:cdk:path'].replace(/^assay-\w+-|\/Resource$/g, '');
  const physical = (name) => deployed[name] ?? `<${name}>`;

  function exported(name) {
    for (const { template } of stacks) {
      const output = Object.values(template.Outputs ?? {}).find(({ Export }) => Export?.Name === name);
      if (output) return resolve(output.Value, template);
    }
    throw new Error(`No stack exports ${name}`);
  }

  function resolve(value, template) {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => resolve(item, template));
    const named = (id) => (template.Resources[id] ? nameOf(template.Resources[id]) : id);
    const parts = Object.fromEntries(
      Object.entries(value).map(([key, part]) => [key, resolve(part, template)]),
    );

    if (parts.Ref) return physical(named(parts.Ref));
    if (parts['Fn::GetAtt']) return physical(`${named(parts['Fn::GetAtt'][0])}.${parts['Fn::GetAtt'][1]}`);
    if (parts['Fn::Join']) return parts['Fn::Join'][1].join(parts['Fn::Join'][0]);
    if (parts['Fn::Split']) return parts['Fn::Split'][1].split(parts['Fn::Split'][0]);
    if (Array.isArray(parts['Fn::Select']?.[1])) return parts['Fn::Select'][1][parts['Fn::Select'][0]];
    if (parts['Fn::ImportValue']) return exported(parts['Fn::ImportValue']);
    return parts;
  }

  /** Every resource of a type such as `S3::Bucket`: its resolved properties, `name` and `retained`. */
  const all = (type) =>
    stacks.flatMap(({ template }) =>
      Object.values(template.Resources)
        .filter(({ Type }) => Type === `AWS::${type}`)
        .map((resource) => ({
          ...resolve(resource.Properties, template),
          name: nameOf(resource),
          retained: resource.DeletionPolicy === 'Retain',
        })),
    );

  /** The one resource of a type that a resolved reference points at. */
  function at(type, reference) {
    const found = all(type).find(({ name }) => [physical(name), physical(`${name}.Arn`)].includes(reference));
    if (!found) throw new Error(`No ${type} at ${reference}`);
    return found;
  }

  const manifests = stacks.map(({ id }) =>
    JSON.parse(readFileSync(join(directory, `${id}.assets.json`), 'utf8')),
  );

  return {
    all,
    at,
    /** Assay's own functions, without those of CDK's custom resources. */
    functions: () =>
      all('Lambda::Function').filter(({ name }) => !/^site\/|CustomResourceProvider/.test(name)),
    /** The function that a route invokes. */
    functionOf: ({ Target }) =>
      at(
        'Lambda::Function',
        at('ApiGatewayV2::Integration', Target.replace('integrations/', '')).IntegrationUri,
      ),
    codeOf: ({ Code }) => join(directory, `asset.${Code.S3Key.replace('.zip', '')}`),
    images: manifests
      .flatMap(({ dockerImages }) => Object.values(dockerImages))
      .map(({ source }) => ({ ...source, directory: join(directory, source.directory) })),
  };
}
